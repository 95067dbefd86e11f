mod error;
mod heuristic;
mod keywords;
mod layers;
mod machine;
mod pattern;
mod progress;
mod puzzle;
mod rank;
mod search;
mod store;
mod table;
pub use error::{Error, Result};
pub use puzzle::*;
pub use table::*;
pub fn probe(spec:&str){ use search::*; let g=Board::ordered(Shape::EIGHT_PUZZLE); let s:Search=spec.parse().unwrap(); let t=std::time::Instant::now();
 let r=Runner::for_many(&s,&g).unwrap(); let mut w=r.worker(&s); let ix=rank::Indexer::new(&g); let (mut e,mut n)=(0,0);
 for i in 0..181440 { let row=w(&ix.board(i),Budget::new(1<<40)).unwrap(); e+=row.expanded; n+=row.generated;}
 println!("{spec} {e} {n} {:?}",t.elapsed()); }
