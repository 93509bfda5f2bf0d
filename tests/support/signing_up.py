"""Signing up on a real server, as a plain HTTP client."""

import re

import requests

from tests.support.server import PASSWORD, unique


def sign_up_form(server):
    page = requests.get(f"{server.url}/accounts/signup/", timeout=30)
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
    fields = {"csrfmiddlewaretoken": token, "username": unique("twice"), "password1": PASSWORD}
    return fields, page.cookies.get_dict()


def sign_up(server, fields, cookies):
    url = f"{server.url}/accounts/signup/"
    answer = requests.post(url, fields, cookies=cookies, allow_redirects=False, timeout=30)
    assert answer.status_code == 302
    return answer.cookies["sessionid"]
