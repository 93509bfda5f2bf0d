"""The short form of benchmarks/drill. Each brings its own services."""

import asyncio

import pytest
import requests

from benchmarks.drill import running, sites

pytestmark = [pytest.mark.own_services, pytest.mark.timeout(400)]


def pass_the_drill(site):
    report = asyncio.run(running.drill(site, running.SHORT))
    assert report.pop("problems") == []
    report.pop("refusals")
    # Otherwise some check had nothing to check.
    assert all(report.values()), report


def test_one_process_on_sqlite_loses_nothing(blank, tmp_path):
    with sites.single(tmp_path, like=blank) as site:
        pass_the_drill(site)


def test_two_processes_behind_nginx_lose_nothing(blank, tmp_path):
    with sites.cluster(tmp_path, like=blank) as site:
        nginx = site.proxy
        page = requests.get(f"{site.url}/accounts/login/?next=/l/SECRET", verify=nginx.certificate)
        assert page.ok and "Secure" in page.headers["Set-Cookie"]
        assert page.headers["Content-Encoding"] == "gzip"
        assert "max-age" in page.headers["Strict-Transport-Security"]
        assert requests.get(f"{site.url}/metrics", verify=nginx.certificate).status_code == 404
        plain = requests.get(f"http://127.0.0.1:{nginx.plain_port}/x", allow_redirects=False)
        assert plain.headers["Location"] == "https://127.0.0.1/x"

        pass_the_drill(site)

        logs = nginx.log + "".join(each.log for each in site.servers)
        assert " GET 101 " in logs and "SECRET" not in logs and "/ws/games" not in logs
