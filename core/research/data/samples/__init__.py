"""Samples, each an MT with what people made of it, from projects, studies, tables and plain files."""
