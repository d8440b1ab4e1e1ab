"""Reading other people's tables of effort, judgements and translations."""
