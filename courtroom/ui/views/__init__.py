"""What each page shows. The scripts in pages/ only frame these."""
