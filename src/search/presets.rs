/// A published convention under a short name.
pub(crate) struct Preset {
    pub name: &'static str,
    pub spec: &'static str,
    pub quirks: &'static str,
}

pub(crate) fn presets() -> impl Iterator<Item = Preset> {
    include_str!("../../data/presets.tsv").lines().skip(1).filter_map(|line| {
        let mut fields = line.split('\t');
        Some(Preset { name: fields.next()?, spec: fields.next()?, quirks: fields.next()? })
    })
}
