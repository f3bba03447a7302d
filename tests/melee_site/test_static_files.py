from pathlib import Path

from hall import Visitor, found

STATIC = Path(__file__).parents[2] / "static"


def test_static_files_are_compressed_versioned_and_cached_for_good(server):
    visitor = Visitor(server)
    addresses = found(r'(?:href|src)="(/static/[^"]+)"', visitor.get("/join/"))
    assert len(addresses) > 6
    for address in addresses:
        assert "immutable" in visitor.http.get(address).raise_for_status().headers["Cache-Control"]
    # A script's own imports are relative, so they have the version too.
    main = next(address for address in addresses if address.endswith("/js/main.js"))
    imported = visitor.http.get(main.replace("main.js", "live.js"))
    assert (imported.headers["Content-Encoding"], imported.text) == (
        "gzip",
        (STATIC / "js/live.js").read_text(),
    )
    unversioned = visitor.http.get("/static/css/base.css")
    assert unversioned.headers["Cache-Control"] == "max-age=600, public"
    assert unversioned.headers["Content-Type"].startswith("text/css")
    assert visitor.http.get("/static/000000000000/css/base.css").status_code == 404
