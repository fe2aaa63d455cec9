"""Lists that are shown a page at a time. Several can share a page, each with its own name in the address."""

from typing import Any

from django import template
from django.core.paginator import Page, Paginator

register = template.Library()
ROWS = 30


@register.simple_tag(takes_context=True)
def paged(context: template.Context, rows: Any, name: str, size: int = ROWS) -> Page[Any]:
    """`{% paged rows "name" as rows %}`, and after the list, `{% pager rows "name" %}`."""
    return Paginator(rows, size).get_page(context["request"].GET.get(name, "")[:9])


@register.inclusion_tag("pager.html", takes_context=True)
def pager(context: template.Context, page: Page[Any], name: str) -> dict[str, Any]:
    def address(number: int) -> str:
        query = context["request"].GET.copy()
        query[name] = number
        return f"?{query.urlencode()}"

    return {
        "page": page,
        "previous": page.has_previous() and address(page.number - 1),
        "next": page.has_next() and address(page.number + 1),
    }
