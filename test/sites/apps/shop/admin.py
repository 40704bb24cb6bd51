from django.contrib import admin

from . import models

# Few enough that the paid orders take two pages.
ROWS_PER_PAGE = 20


@admin.register(models.Customer)
class CustomerAdmin(admin.ModelAdmin):
    list_display = ("name", "email", "city")
    list_filter = ("city",)
    list_per_page = ROWS_PER_PAGE
    ordering = ("name",)
    search_fields = ("name", "email")


@admin.register(models.Product)
class ProductAdmin(admin.ModelAdmin):
    list_display = ("name", "price", "stock", "active")
    list_editable = ("price", "active")


class LineInline(admin.TabularInline):
    model = models.Line
    extra = 1


@admin.register(models.Order)
class OrderAdmin(admin.ModelAdmin):
    actions = ("ship",)
    autocomplete_fields = ("customer",)
    inlines = (LineInline,)
    list_display = ("__str__", "customer", "status", "placed")
    list_filter = ("status", "customer__city")
    list_per_page = ROWS_PER_PAGE
    search_fields = ("customer__name",)

    @admin.action(description="Mark selected orders as shipped")
    def ship(self, request, queryset):
        queryset.update(status="shipped")
