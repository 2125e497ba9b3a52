"""Work that needs files and questions: opening, saving, converting, exporting and watching."""
