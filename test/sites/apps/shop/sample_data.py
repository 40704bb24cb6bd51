"""Creates the database in the working folder. The arguments name the administrator, and then the other staff."""

import os
import sys
from datetime import date, timedelta
from itertools import cycle

import django
from django.core.management import call_command
from django.db import transaction

# Models can be imported only after this.
django.setup()

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User

from .models import STATUSES, Customer, Product

GIVEN_NAMES = ["Ana", "Ben", "Chen", "Dara", "Emil", "Fay", "Gus", "Hana", "Ivo"]
FAMILY_NAMES = ["Costa", "Ito", "Novak", "Okafor", "Weber"]
CITIES = ["Lisbon", "Oslo", "Turin", "Graz"]
PRICE_AND_STOCK = {
    "Desk lamp": ("39.00", 12),
    "Notebook": ("4.50", 300),
    "Office chair": ("189.00", 0),
    "Monitor arm": ("74.00", 8),
    "Cable tray": ("19.00", 0),
    "Whiteboard": ("95.00", 5),
}
# One order a day, with the same statuses each week: 38 are new, 26 paid and 26 shipped.
DAYS = [date(2024, 1, 1) + timedelta(days=offset) for offset in range(90)]
WEEK_OF_STATUSES = [*STATUSES, *STATUSES, "new"]


def add_staff(administrator, *colleagues):
    password = make_password(os.environ["SHOP_PASSWORD"])
    for name in (administrator, *colleagues):
        User.objects.create(
            username=name,
            email=f"{name}@example.test",
            password=password,
            is_staff=True,
            is_superuser=name == administrator,
        )


def add_customers():
    names = [f"{given} {family}" for given in GIVEN_NAMES for family in FAMILY_NAMES]
    return [
        Customer.objects.create(name=name, city=city, email=f"{name.lower().replace(' ', '.')}@example.test")
        for name, city in zip(names, cycle(CITIES))
    ]


def add_products():
    return [
        Product.objects.create(name=name, price=price, stock=stock) for name, (price, stock) in PRICE_AND_STOCK.items()
    ]


def add_orders(customers, products):
    columns = (cycle(values) for values in (WEEK_OF_STATUSES, customers, products, [1, 2, 3, 4]))
    for day, status, customer, product, quantity in zip(DAYS, *columns):
        order = customer.order_set.create(placed=day, status=status)
        order.line_set.create(product=product, quantity=quantity)


call_command("migrate", run_syncdb=True)
with transaction.atomic():
    add_staff(*sys.argv[1:])
    add_orders(add_customers(), add_products())
