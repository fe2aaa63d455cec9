import gzip
import http.client
import re

import pytest

from config.ops import home_address, network
from tests.support.server import Server, fails
from tests.support.sockets import client_for, session_of

pytestmark = pytest.mark.slow


def get(server, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def test_a_first_start_sets_itself_up_and_keeps_its_key(tmp_path):
    folder = tmp_path / "new folder"
    with Server(THINNAI_DATA_DIR=str(folder)) as server:
        assert get(server, "/healthz").status == 200
        key = (folder / "secret-key").read_text()
        server.restart()
    assert (folder / "secret-key").read_text() == key
    assert (folder / "secret-key").stat().st_mode & 0o077 == 0


def test_static_files_are_served_compressed_and_for_keeping(server):
    sheet = re.search(r'href="(/static/\S+base.css)"', get(server, "/").body.decode())[1]
    response = get(server, sheet, **{"Accept-Encoding": "gzip"})
    assert b"--paper" in gzip.decompress(response.body)
    assert "immutable" in response.headers["Cache-Control"]


def test_a_phone_is_given_an_address_that_works_and_links_use_it(transactional_db, asha):
    link = client_for(asha).post("/challenges/new/", {"game": "goose"}).url
    address = network.hosts_for("0.0.0.0")[0]
    with Server("--host", "0.0.0.0") as server:
        host = f"{address}:{server.port}"
        assert f"http://{host}/" in server.greeting
        assert get(server, "/", Host=host).status == 200
        assert get(server, "/", Host="elsewhere.example").status == 400
        page = get(server, link, Host=f"localhost:{server.port}", Cookie=f"sessionid={session_of(asha)}")
    assert f'value="http://{host}{link}"' in page.body.decode()


@pytest.mark.parametrize(
    ("name", "previous", "has_people", "chosen"),
    [
        ("laptop.local", "", False, "laptop.local"),
        ("", "", False, "192.168.1.7"),
        ("laptop.local", "192.168.1.5", True, "laptop.local"),
        ("laptop.local", "192.168.1.7", True, "192.168.1.7"),
        ("laptop.local", "", True, "192.168.1.7"),
        ("", "laptop.local", True, "laptop.local"),
    ],
)
def test_a_name_that_lasts_is_preferred_unless_people_are_logged_in_at_the_number(name, previous, has_people, chosen):
    assert home_address.choose(["192.168.1.7", "127.0.0.1", "laptop.local"], name, previous, has_people) == chosen


def test_the_home_network_is_preferred_to_virtual_ones():
    found = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("eth0", "169.254.3.4"),
        ("eth1", "10.1.1.1"),
        ("wlan0", "192.168.1.7"),
    ]
    assert network.reachable(found) == ["192.168.1.7", "10.1.1.1", "169.254.3.4", "172.17.0.1"]


def test_a_port_in_use_is_named(server):
    assert f"port {server.port}: Address already in use" in fails("serve", "--port", str(server.port))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("THINNAI_DEBUG", "perhaps"),
        ("THINNAI_URL", "games.example.org"),
        ("THINNAI_URL", "https://example.org/games"),
        ("THINNAI_PROXIES", "yes"),
        ("THINNAI_LOG", "loud"),
        ("DATABASE_URL", "mysql://db/x"),
        ("DATABASE_URL", "postgres://db:x/y"),
        ("REDIS_URL", "localhost"),
        ("THINNAI_EMAIL_URL", "mail.example.org"),
        ("THINNAI_DATA_DIR", f"{__file__}/below"),
    ],
)
def test_a_wrong_setting_is_named(name, value):
    assert name in fails("serve", "--port", "0", **{name: value})
