"""What each judge looks for behind the facts about an auditor."""
