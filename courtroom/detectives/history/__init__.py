"""What the commits show of how the work was done."""
