"""The frozen records that every layer shares. This file imports nothing, so that `--help` stays quick."""
