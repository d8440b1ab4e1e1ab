"""The editing page: grid, target editor, panels and input recording."""
