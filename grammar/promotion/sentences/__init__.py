"""Parents' own sentences. What could change the answer is used or asked about, and the rest passed over."""
