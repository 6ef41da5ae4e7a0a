"""Files and zips, read in the background and then kept in the library."""

import io
import time
import zipfile

from blocks.samples import CLASSIC, PATHFINDER


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def begin(api, data, **params):
    return f"/imports/{api.send('POST', '/api/imports', content=data, params=params).json()['id']}"


def ended(api, path):
    while (job := api.get(path))["state"] == "running":
        time.sleep(0.02)
    return job


def own(api):
    return {each["name"]: each["ac"] for each in api.get("/creatures", imported=True)}


def test_a_zip_is_counted_by_its_files_and_stored_only_when_asked(api):
    files = {"a.txt": CLASSIC, "b.txt": PATHFINDER, "c.toml": "name = 'Imp'\nhp = 'many'\nac = 1"}
    path = begin(api, zipped(files), name="book.zip", lang="ru")
    job = ended(api, path)
    assert (job["state"], job["done"], job["total"], job["creatures"]) == ("done", 3, 3, 2)
    assert "book.zip/c.toml, строка 2" in job["errors"][0]["text"]
    assert own(api) == {}
    assert api.post(f"{path}/keep", {}) == {"counts": {"added": 2}, "kept": []}
    assert api.post(f"{path}/keep", {})["counts"] == {"unchanged": 2}
    assert set(own(api)) == {"Bog Strangler", "Cliff Stalker"}


def test_a_different_creature_of_the_same_name_stays_unless_it_is_overwritten(api):
    api.post("/creatures", {"creatures": [{"name": "Мира", "hp": 1, "ac": 10}], "rules": "pf1"})
    sheet = "Name,HP,AC\nМира,38,19\n".encode("cp866")
    path = begin(api, sheet, name="party.csv", rules="pf1", encoding="cp866")
    assert ended(api, path)["errors"] == []
    assert api.post(f"{path}/keep", {}) == {"counts": {"kept": 1}, "kept": ["Мира"]}
    assert own(api) == {"Мира": 10}
    api.post(f"{path}/keep", {"overwrite": True})
    assert own(api) == {"Мира": 19}


def test_one_that_is_cancelled_stores_nothing(api):
    path = begin(api, zipped({f"{number}.txt": CLASSIC for number in range(2_000)}))
    api.send("DELETE", f"/api{path}")
    assert ended(api, path)["state"] == "cancelled"
    assert api.refused(f"{path}/keep", {})[1]["code"] == "import-unfinished"


def test_an_unknown_encoding_is_refused_at_once(api):
    refusal = api.refused("/imports", content=b"x", params={"encoding": "klingon"})[1]
    assert refusal["code"] == "unknown-value"
