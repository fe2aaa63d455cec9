from django import template

from accounts import mail, waiting_guests

register = template.Library()
register.simple_tag(waiting_guests.in_browser, name="waiting_guests")
register.simple_tag(waiting_guests.asked_about, name="guest_asked_about")
register.simple_tag(mail.unconfirmed_address)
