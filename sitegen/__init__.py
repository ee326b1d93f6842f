"""Generates the rule book site from the rule books, the engines and the written pages."""
