"""The Python classes. They follow scikit-learn's conventions, without needing it."""
