fn main(){ for s in std::env::args().skip(1){ slidespace::probe(&s) } }
