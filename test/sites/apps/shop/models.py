from django.db import models

STATUSES = ["new", "paid", "shipped"]


class Named(models.Model):
    name = models.CharField(max_length=80)

    class Meta:
        abstract = True

    def __str__(self):
        return self.name


class Customer(Named):
    email = models.EmailField(unique=True)
    city = models.CharField(max_length=40)


class Product(Named):
    price = models.DecimalField(decimal_places=2, max_digits=8)
    stock = models.PositiveIntegerField()
    active = models.BooleanField(default=True)


class Order(models.Model):
    customer = models.ForeignKey(Customer, on_delete=models.PROTECT)
    status = models.CharField(choices=list(zip(STATUSES, STATUSES)), default="new", max_length=9)
    placed = models.DateField()

    def __str__(self):
        return f"Order {self.id}"


class Line(models.Model):
    order = models.ForeignKey(Order, on_delete=models.CASCADE)
    product = models.ForeignKey(Product, on_delete=models.PROTECT)
    quantity = models.PositiveIntegerField()
