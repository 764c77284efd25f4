"""What curvebench.toml may say, before anything is built."""

import pytest

from curvebench.errors import CurvebenchError
from curvebench_worker.external.folders import catalogue_with
from tests.support.projects import manifest, project
from tests.worker.external.folders import write

BUILD = '[build]\ncommand = "make"\nlink = "a.a"\n'


def entries_of(folder):
    return {id_: e for id_, e in catalogue_with([folder]).entries.items() if ".ext-" in id_}


def test_each_function_is_a_benchmark_under_the_folders_name(tmp_path):
    functions = """
        [functions.Ed25519]
        prepare = "keypair(own_public, key[64], secret)"
        sign = "sign(signature[64], NULL, message, message_bytes, key);"
        verify = "check(signature, message, message_bytes, public) != -1"
        [functions."P-256"]
        keygen = "make_key(public[65], secret, 1)"
    """
    text = f"constant_time = true\n{BUILD}{functions}"
    found = entries_of(write(tmp_path / "my lib", {"curvebench.toml": text}))

    assert {id_: (e.project.symbols, e.benchmark.constant_time) for id_, e in found.items()} == {
        "edwards25519.sign.ext-my-lib": (("sign", "keypair"), True),
        "edwards25519.verify.ext-my-lib": (("check",), False),
        "p256.keygen.ext-my-lib": (("make_key",), True),
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_manifest_from_windows_means_the_same(tmp_path, encoding):
    folder = project(tmp_path / "lib", link="'out/libexample.a'")
    clean = entries_of(folder)
    text = manifest(link="'out\\libexample.a'").replace("\n", " \r\n")
    write(folder, {"curvebench.toml": text.encode(encoding)})

    assert entries_of(folder) == clean


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            manifest("f(product[64], scalar, point)"),
            "product[64] is the wrong size: product has 32",
        ),
        (
            manifest("f(out, scalar, point)"),
            "'out' is no argument here. Use product, scalar, point",
        ),
        (manifest("f(product, scalar)"), "f must take point"),
        (manifest("f"), "functions.curve25519.scalarmult: write a call such as"),
        (manifest("f(product, scalar, point); g()"), "write a call such as"),
        (manifest(link=None), "needs `link`"),
        (manifest(link='"../a.a"'), "must be a relative path within the project"),
        (manifest(link='"/usr/lib/a.a"'), "must be a relative path within the project"),
        (manifest(link='"-Wl,-T,x"'), "takes files and -lNAME"),
        (manifest(sources='"glue.c"'), "there is no file glue.c"),
        (manifest(sources='"Makefile"'), "Makefile is none of .c"),
        (manifest(download='"Makefile"'), "Makefile is no Cargo.toml or go.mod"),
        (manifest(root='"/"'), "build.root"),
        (manifest(comand='"make"'), "build.comand"),
        (BUILD, "functions"),
        (f"{BUILD}[functions]", "it names no function"),
        (f'{BUILD}[functions.curve2551]\nkeygen = "f(public, secret)"', "curve25519"),
        (f'{BUILD}[functions.x25519]\nshared_secret = "f()"', "shared-secret"),
        (f'{BUILD}[functions.x25519]\nsign = "f()"', "and not on curve25519"),
        (
            f'{BUILD}[functions.p256]\nverify = "f(public, signature, message, message_bytes)"',
            "add what it returns for a good signature",
        ),
        (f'{BUILD}[functions.p256]\nshared-secret = "f(shared, key, public)"', "'key' is no arg"),
    ],
)
def test_a_fault_is_named_with_its_file(tmp_path, text, words):
    folder = project(tmp_path / "lib", {"curvebench.toml": text})
    with pytest.raises(CurvebenchError) as refusal:
        catalogue_with([folder])

    assert str(refusal.value).startswith(f"{folder / 'curvebench.toml'}: ")
    assert words in str(refusal.value)
