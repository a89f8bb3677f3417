"""The Docket page: a new class, its run, and a tab for each thing that can be done with it."""
