"""From aligned reads to what the matrices count."""
