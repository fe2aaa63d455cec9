"""Reading pages, and using their forms as a browser without JavaScript does."""

from asgiref.sync import async_to_sync
from bs4 import BeautifulSoup


def soup(response):
    """Each response is parsed once."""
    if not hasattr(response, "soup"):
        response.soup = BeautifulSoup(response.content, "html.parser")
    return response.soup


def text(response, selector="body"):
    return " ".join(" ".join(each.get_text(" ") for each in soup(response).select(selector)).split())


def choices(response):
    return [button["value"] for button in soup(response).select("button[name=action]")]


def press(client, response, selector, **typed):
    page = soup(response)
    button = page.select_one(selector)
    assert button, f"The page has no {selector}"
    form = page.find(id=button["form"]) if button.get("form") else button.find_parent("form")
    data = {field["name"]: field.get("value", "") for field in form.select("input[type=hidden]")}
    if button.get("name"):
        data[button["name"]] = button.get("value", "")
    address = button.get("formaction") or form.get("action") or response.request["PATH_INFO"]
    return client.post(address, {**data, **typed}, follow=True)


@async_to_sync
async def streamed(response):
    return b"".join([chunk async for chunk in response]).decode()


def log_in_as_the_guest(client, path="/accounts/login/", **form):
    """Log in or sign up in a guest's browser, and answer that it is the same person."""
    return press(client, client.post(path, form, follow=True), "#same")
