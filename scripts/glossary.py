"""Writes docs/glossary.md from the window's glossary and its Japanese translation.

python -m scripts.glossary
"""

from pathlib import Path

from othello_arena.i18n import translate
from othello_arena.lab.glossary import GLOSSARY

PAGE = Path(__file__).parents[1] / "docs" / "glossary.md"
HEAD = """# Glossary (用語集)

<!-- Made by `python -m scripts.glossary` from othello_arena/lab/glossary.py. -->

The window has these words too, under **Glossary**. [日本語は後半にあります](#用語集)。
"""


def page() -> str:
    lines = [HEAD]
    for language, other, heading, columns in (
        ("en", "ja", "English", "Term | 日本語 | Meaning"),
        ("ja", "en", "用語集", "用語 | English | 意味"),
    ):
        lines.append(f"## {heading}\n")
        for topic, terms in GLOSSARY.items():
            lines.append(f"### {translate(topic, language)}\n\n| {columns} |\n|---|---|---|")
            for term, meaning in terms.items():
                names = f"**{translate(term, language)}** | {translate(term, other)}"
                lines.append(f"| {names} | {translate(meaning, language)} |")
            lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
