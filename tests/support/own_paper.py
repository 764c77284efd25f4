"""An invented paper on an external kernel, and a run that tests it."""

from tests.support.launches import steady
from tests.support.records import make_run

MINE, OPENSSL = "curve25519.scalarmult.ext-mine", "curve25519.scalarmult.openssl"
TOY = "toy255.scalarmult.ext-toy"

SMALLEST = f"""\
title = "A plain ladder"
authors = ["Anonymous"]
year = 2027

[claims.beats-openssl]
statement = "Ours takes under 0.9 of OpenSSL's cycles."
expect = "below"
bound = 0.9
ratios = [{{ of = "{MINE}", to = "{OPENSSL}" }}]
"""

WHOLE = f"""\
title = "A <b>plain</b> ladder"
authors = ["Anonymous"]
year = 2027
doi = "https://doi.org/10.1000/182"
url = "https://example.org/ladder?v=2"
defaults.platform = "x86-64"
microarchitectures."Ryzen 5950X" = "Zen 3"

[curves.toy255]
name = "Toy-255"
security_bits = 126
field = {{ type = "prime", bits = 255 }}

[tables.1]
caption = '''Scalar
multiplication'''
multiple = 1000
columns.zen = {{ label = "Zen 3", processor = "Ryzen 5950X" }}

[tables.1.rows]
mine = {{ cells = [81.5], label = "This work", benchmark = "{MINE}" }}
openssl = {{ cells = [101], label = "OpenSSL", benchmark = "{OPENSSL}" }}
toy = {{ cells = [70], label = "Toy", benchmark = "{TOY}" }}

[claims.faster]
statement = "Ours is faster than OpenSSL."
expect = "below"

[[claims.faster.ratios]]
label = "ours / OpenSSL"
of = [
  # The fastest counts.
  "{MINE}",
]
to = "{OPENSSL}"
figures = ["1:mine:zen", "1:openssl:zen"]

{SMALLEST.partition(chr(10) * 2)[2]}"""


def write_paper(folder, text=SMALLEST, name="My Paper.TOML"):
    (file := folder / name).write_text(text, encoding="utf-8")
    return file


def external(benchmark, cycles):
    curve, operation, _ = benchmark.split(".")
    entry = {"id": benchmark, "curve": curve, "operation": operation, "origin": "external"}
    return steady(benchmark, cycles) | {"entry": entry | {"constant_time": True}}


def run_of(mine=80_000):
    return make_run(external(MINE, mine), steady(OPENSSL, 100_000), external(TOY, 69_000))
