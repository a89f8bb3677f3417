"""What detectives look through. It describes a submission, and establishes no fact."""
