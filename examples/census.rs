//! A soup search: `cargo run --release --example census`

use automata_core::{Census, Conway, Error, Symmetry};

fn main() -> Result<(), Error> {
    let mut census = Census::new(Conway, Symmetry::C1, "my-search-")?;
    census.search(0..100_000)?;
    for object in census.objects() {
        let name = object.name().unwrap_or(object.apgcode());
        println!("{:>7}  {name}, first in soup {}", object.count(), object.samples()[0]);
    }
    Ok(())
}
