use super::console::print;
use super::options::Options;
use crate::error::Result;
use crate::report::{Format, record};
use crate::search::{Search, presets};

pub(super) fn run(options: &Options) -> Result<()> {
    let all: Vec<_> =
        presets().map(|it| Ok((it.spec.parse::<Search>()?, it))).collect::<Result<_>>()?;
    if options.format == Format::Text {
        return print(
            all.iter()
                .map(|(search, it)| format!("{}\n  {search}\n  {}\n", it.name, it.quirks))
                .collect::<String>(),
        );
    }
    let rows = all.iter().map(|(search, it)| record! { "name" => it.name, "search" => search.to_string(), "quirks" => it.quirks });
    print(options.format.table(rows.collect()))
}
