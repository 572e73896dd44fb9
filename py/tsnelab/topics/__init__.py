"""The words that say what some texts are about. The page fetches this folder on demand."""
