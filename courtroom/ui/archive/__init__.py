"""The pages that find and compare past hearings."""
