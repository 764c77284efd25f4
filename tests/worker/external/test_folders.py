"""What a folder adds to the catalogue, and what is said of a bad one."""

import pytest

from curvebench.core.catalogue import load_catalogue
from curvebench.errors import CurvebenchError
from curvebench_worker.commands.new import new
from curvebench_worker.external.folders import catalogue_with
from tests.worker.external.folders import API, example, toy_implementation, write

ENTRY = '[benchmarks."toy.scalarmult.a"]\nsource = "a.c"\n'
X25519 = {"api.h": API.format(32, 32), "a.c": ""}


def added(*folders):
    return [id_ for id_ in catalogue_with(folders).entries if id_ not in load_catalogue().entries]


def own(text):
    return {"catalogue/a.toml": text, "a.c": ""}


def test_our_own_kernels_may_be_copied_without_replacing_them(tmp_path):
    text = """
        [suites]
        mine = ["ted256189.scalarmult.wnaf5"]
        [benchmarks."ted256189.scalarmult.wnaf5"]
        origin = "paper"
        paper = "longa-gebotys"
        source = "a.c"
    """
    catalogue = catalogue_with([write(tmp_path, own(text))])
    copy = catalogue.entries["ted256189.scalarmult.ext-wnaf5"].benchmark
    assert (copy.origin, copy.paper) == ("external", None)
    assert catalogue.suites["mine"] == catalogue.suites["external"] == [copy.id]
    assert load_catalogue().entries.items() < catalogue.entries.items()


@pytest.mark.parametrize(
    ("place", "files", "id_"),
    [
        ("ref 10", X25519, "curve25519.scalarmult.ext-ref-10"),
        ("ext-λ", X25519, "curve25519.scalarmult.ext-λ"),
        ("X25519/a", X25519, "curve25519.scalarmult.ext-a"),
        ("a", X25519 | {"api.h": API.format("(64)", "32U /* n */")}, "p256.scalarmult.ext-a"),
        ("secp256k1/a", X25519 | {"api.h": API.format(64, 32)}, "secp256k1.scalarmult.ext-a"),
        ("crypto_scalarmult/kummer/a/b", X25519, "kummer.scalarmult.ext-a-b"),
        ("a", X25519 | {"curvebench.toml": 'curve = "m"\nname = "n"'}, "m.scalarmult.ext-n"),
    ],
)
def test_the_curve_comes_from_the_manifest_the_tree_or_the_sizes(tmp_path, place, files, id_):
    assert added(write(tmp_path / place, files)) == [id_]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_may_be_saved_on_windows(tmp_path, encoding):
    text = (ENTRY + 'summary = "F₂ \\"v2\\", 50%"\n').replace("\n", "\r\n")
    files = own(text.encode(encoding)) | {"catalogue/._a.toml": b"\0\5"}
    entry = catalogue_with([write(tmp_path, files)]).entries["toy.scalarmult.ext-a"]
    assert entry.benchmark.summary == 'F₂ "v2", 50%'


def test_two_kernels_never_share_an_id(tmp_path):
    first, second = (write(tmp_path / name / "ref", X25519) for name in ("one", "two"))
    assert added(first, first, first.parent) == ["curve25519.scalarmult.ext-ref"]
    with pytest.raises(CurvebenchError, match=r"Two kernels would be .*one/ref.*two/ref"):
        added(first, second)


def test_long_names_stay_apart(tmp_path):
    folders = [write(tmp_path / ("a" * 199 + last), X25519) for last in "12"]
    assert [id_[-2:] for id_ in added(*folders)] == ["a1", "a2"]


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"notes.txt": ""}, "holds no kernel"),
        (own(""), "catalogue: no file there has a"),
        (own(ENTRY + "="), r"a.toml: .*line 3"),
        (own(ENTRY.replace("= ", "=\N{NO-BREAK SPACE}")), "line 2.*has no-break spaces"),
        (own(ENTRY.encode() + b"# \xe9"), "a.toml: line 3 is not UTF-8"),
        (own(ENTRY.replace("benchmarks", "benchmark")), "a.toml: line 1: benchmark: No such key"),
        (own(ENTRY + "thread = 2"), "a.toml: toy.scalarmult.a: thread: Extra inputs"),
        (own(ENTRY + 'curve = "p256"'), "curve: Extra inputs"),
        (own(ENTRY + "threads = 0"), "threads: Input should be greater"),
        (own(ENTRY + 'platform = "fpga"'), "platform is x86-64"),
        (own(ENTRY + 'first_point = "0x3"'), "first_point: String should match"),
        (own(ENTRY + 'libraries = ["nobody"]'), "a.toml: No peer matches 'nobody'"),
        (own(ENTRY + '[suites]\ns = ["b.*"]'), "a.toml: No benchmark matches"),
        (own(ENTRY + '[peers.x]\narchive = "../x.a"'), "archive: give the name of a .a or .so"),
        (own(ENTRY + '[peers.x]\nlink = ["-L/opt"]'), "link: only -lNAME"),
        (own(ENTRY + '[peers.openssl]\nlink = ["-lx"]'), "another library is called openssl"),
        (own(ENTRY.replace('"toy.scalarmult.a"', "toy.scalarmult.a")), "write an id in quotes"),
        (own(ENTRY.replace("toy", "X25519")), "the id of this curve is curve25519"),
        (own(ENTRY.replace('.a"', '.import-a"')), "ext-import- is for imported figures"),
        (own(ENTRY.replace('.a"', "." + "a" * 10_000 + '"')), "the limit is 255"),
        (own(ENTRY.replace("a.c", "b.c")), r"there is no file .*/b\.c"),
        (own(ENTRY.replace("a.c", "../a.c")), "must be a path within"),
        ({"api.h": "// " + API.format(32, 32)}, "api.h does not define CRYPTO_BYTES"),
        ({"api.h": "#define CRYPTO_PUBLICKEYBYTES 32"}, "It is for another operation"),
        (toy_implementation(), 'api.h: these sizes do not tell the curve. Write curve = "NAME"'),
        (X25519 | {"curvebench.toml": 'curve = "p384"'}, "on p384 they have 48 and 96"),
        (X25519 | {"curvebench.toml": "curv = 1"}, "toml: line 1: curv: .*Nearest: curve"),
        (X25519 | {"checksumbig": "d45b"}, "checksumbig must hold 64 hexadecimal digits"),
    ],
)
def test_a_bad_folder_is_refused_with_its_file_and_cause(tmp_path, files, complaint):
    with pytest.raises(CurvebenchError, match=complaint):
        added(write(tmp_path / "k", files))


def test_what_is_no_folder_is_refused(tmp_path):
    with pytest.raises(CurvebenchError, match="nowhere does not exist"):
        added(tmp_path / "nowhere")
    with pytest.raises(CurvebenchError, match=r"api\.h is a file"):
        added(write(tmp_path, X25519) / "api.h")


@pytest.mark.parametrize(
    ("target", "complaint"),
    [("../private.h", "outside the kernel's folder"), ("gone.h", "cannot follow the link")],
)
def test_a_link_must_lead_to_a_file_of_the_folder(tmp_path, measure, target, complaint):
    folder = example(write(tmp_path, {"private.h": ""}) / "mine")
    (folder / "itself").symlink_to(".")
    (folder / "link.h").symlink_to(target)
    result = measure(folder)["mine"]
    assert result.status == "build-failed"
    assert "link.h" in result.reason
    assert complaint in result.reason


def test_new_never_overwrites(tmp_path):
    write(tmp_path, {"kernel.c": "mine"})
    for place, complaint in ((tmp_path, "already holds"), (tmp_path / "kernel.c", "Cannot write")):
        with pytest.raises(CurvebenchError, match=complaint):
            new(place)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
