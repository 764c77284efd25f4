import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "scripts/generate_secrets.py"


def generate(root):
    for service in ("api", "broker", "database", "worker"):
        (root / service).mkdir(parents=True, exist_ok=True)
    subprocess.run([sys.executable, SCRIPT, root], check=True)
    return {str(path.relative_to(root)): path.read_text() for path in root.glob("*/*")}


def test_secrets_last_across_starts_and_differ_between_stacks(tmp_path):
    first = generate(tmp_path / "one")
    assert generate(tmp_path / "one") == first
    assert set(generate(tmp_path / "other").values()).isdisjoint(first.values())


def test_only_the_api_and_the_database_get_the_database_password(tmp_path):
    files = generate(tmp_path)
    holders = {name for name, text in files.items() if files["database/password"] in text}
    assert holders == {"database/password", "api/database-url"}


def test_a_lost_copy_is_written_again_from_the_original(tmp_path):
    first = generate(tmp_path)
    for path in (tmp_path / "api").iterdir():
        path.unlink()
    assert generate(tmp_path) == first


def test_the_worker_gets_its_token_and_nothing_else(tmp_path):
    files = generate(tmp_path)
    assert [name for name in files if name.startswith("worker/")] == ["worker/token"]
    assert files["broker/password"] not in files["worker/token"]
