"""Reading samples, each an MT with what people made of it, from projects, studies and files."""
