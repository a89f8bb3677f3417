"""Canvas, through its API: a class's roster in, and its grades out. The token lives in memory only."""
