"""Parts that several screens share. Each takes text as text, never as markup."""
