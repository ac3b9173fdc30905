/// What `count` items cost, in cents. Ten or more cost 10% less.
pub fn cost(price: u32, count: u32) -> u32 {
    let full = price * count;
    if count > 10 { full - full / 10 } else { full }
}

/// What a basket of (price, count) pairs costs.
pub fn total(basket: &[(u32, u32)]) -> u32 {
    basket.iter().map(|&(price, count)| cost(price, count)).sum()
}
