"""Reads a LaTeX table as its source and as pdflatex sets it."""

import re
import subprocess

_DOCUMENT = r"""\documentclass{article}\usepackage{%s}\showoutput
\begin{document}\input{table}%s\end{document}"""
_BIBLIOGRAPHY = r"\bibliographystyle{plain}\bibliography{table}"
_PDFLATEX = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
_NESTED = re.compile(r"\\begin\{tabular\}\[.\]\{@\{\}.@\{\}\}(.*?)\\end\{tabular\}")
_MARKUP = [
    (r"\\textbf\{([^{}]*)\}", r"*\1*"),
    (r"\\textsuperscript\{([^{}]*)\}", r"^\1"),
    (r"\\phantom\{[^{}]*\}|\\multicolumn\{\d+\}\{.\}|\\citeifknown\{[^{}]*\}", ""),
    (r"\\[a-z]+ ?|[{}]", ""),
]


def rows_of(source):
    """The cells of each line, with *bold* and ^marks and no other markup."""
    rows = []
    for line in (line for line in source.splitlines() if line.endswith(r" \\")):
        text = _NESTED.sub(lambda stack: stack[1].replace("\\\\", ""), line.removesuffix(r" \\"))
        for pattern, plain in _MARKUP:
            text = re.sub(pattern, plain, text)
        rows.append([cell.strip() for cell in re.split(r"(?<!\\)&", text)])
    return rows


def typeset(folder, table, bibliography=None, packages="booktabs,graphicx"):
    """The words on the pages, as TeX's log lists them."""
    (folder / "table.tex").write_text(table, encoding="ascii")
    (folder / "paper.tex").write_text(_DOCUMENT % (packages, _BIBLIOGRAPHY * bool(bibliography)))
    commands = [_PDFLATEX]
    if bibliography:
        (folder / "table.bib").write_text(bibliography, encoding="ascii")
        commands += [["bibtex", "paper"], _PDFLATEX, _PDFLATEX]
    for command in commands:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stdout[-3000:]
        assert "Warning--" not in done.stdout
    log = (folder / "paper.log").read_text(errors="replace")
    assert "Missing character" not in log
    assert "Float too large" not in log
    assert not (bibliography and "undefined" in log)
    pieces = re.findall(
        r"^\.+\\(?:\w+/[\w/.]+ (\S)(?: \(ligature (\w+)\))?|glue)", log, re.MULTILINE
    )
    return " ".join("".join(ligature or letter or " " for letter, ligature in pieces).split())
