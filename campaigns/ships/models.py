"""Money is in the game's smallest coin, and a moment is a reading of the campaign's clock."""

from django.db import models
from django.urls import reverse

from campaigns.atlas.models import World
from campaigns.calendar.models import Passage
from campaigns.company.models import NAME_LIMIT, WHY_LIMIT, Company, Transfer
from campaigns.models import Campaign, Removable, RemovableQuerySet, Seat


class Ship(Removable):
    """`design` and `damage` are the game's own, and `damage` is empty in a whole ship.

    It is at `world` unless it is `adrift` in another hex of that world's map. `call` counts its
    arrivals, so that one visit's dealers and traffic are not the next one's. `unrefined` is part
    of `fuel`. A plot for `bound_for` was made at the moment `plotted`.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ships")
    company = models.ForeignKey(Company, models.CASCADE, related_name="ships")
    name = models.CharField(max_length=NAME_LIMIT)
    model = models.CharField(max_length=120, blank=True)
    design = models.JSONField()
    damage = models.JSONField(default=dict)
    world = models.ForeignKey(World, models.SET_NULL, null=True, related_name="+")
    adrift = models.CharField(max_length=4, blank=True)
    call = models.PositiveIntegerField(default=0)
    berthed = models.FloatField(null=True)
    bound_for = models.ForeignKey(World, models.SET_NULL, null=True, related_name="+")
    plotted = models.FloatField(null=True)
    plot_is_good = models.BooleanField(default=False)
    fuel = models.PositiveIntegerField(default=0)
    unrefined = models.PositiveIntegerField(default=0)
    instalment = models.PositiveBigIntegerField(default=0)
    instalments = models.PositiveIntegerField(default=0)
    chartered_until = models.FloatField(null=True)

    objects = RemovableQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("ship", args=[self.campaign_id, self.pk])


class Post(models.Model):
    """A crew position and who fills it. One seat may hold several."""

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="crew")
    position = models.SlugField(max_length=100, db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="ship_posts")
    salary = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("ship", "position", "seat", name="one_post_each")]

    def __str__(self) -> str:
        return f"{self.seat}, {self.position}"


class Goods(models.Model):
    """So many tons of one good. `base` is the list price of a ton."""

    good = models.SlugField(max_length=100, db_index=False)
    name = models.CharField(max_length=120)
    tons = models.PositiveIntegerField()
    base = models.PositiveBigIntegerField()
    illegal = models.BooleanField(default=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class Cargo(Goods):
    """A lot that the company owns, and what it `paid` a ton."""

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="cargo")
    paid = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["pk"]


class Dealer(models.Model):
    """One search for a supplier or a buyer, who may not have been `found`."""

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="dealers")
    world = models.ForeignKey(World, models.CASCADE, related_name="+")
    call = models.PositiveIntegerField()
    month = models.PositiveIntegerField()
    buys = models.BooleanField()
    black = models.BooleanField()
    found = models.BooleanField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        role = "buyer" if self.buys else "supplier"
        return f"A black-market {role}" if self.black else f"A {role}"


class Offer(Goods):
    """A supplier's stock, or a buyer's bid. A haggle at the moment `haggled` set its `percent`,
    which holds for the tons `agreed`, or with None for any number."""

    dealer = models.ForeignKey(Dealer, models.CASCADE, related_name="offers")
    percent = models.PositiveSmallIntegerField(null=True)
    haggled = models.FloatField(null=True)
    agreed = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["pk"]

    @property
    def price(self) -> int:
        return self.base * (self.percent or 0) // 100


class Traffic(models.Model):
    """What waited at one port of call for one destination, by pool."""

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="traffic")
    destination = models.ForeignKey(World, models.CASCADE, related_name="+")
    rolled = models.FloatField()
    waiting = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Traffic for {self.destination}"


class Booking(models.Model):
    """Freight, mail or passengers aboard. Each of `count` pays `price` on arrival.

    It keeps its fare's terms, which a house rule may change under way.
    """

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="bookings")
    destination = models.ForeignKey(World, models.CASCADE, related_name="+")
    traffic = models.ForeignKey(Traffic, models.SET_NULL, null=True, related_name="bookings")
    name = models.CharField(max_length=140)
    pool = models.SlugField(max_length=100, db_index=False)
    count = models.PositiveIntegerField()
    price = models.PositiveBigIntegerField()
    takes = models.CharField(max_length=10)
    room = models.PositiveIntegerField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.name} ×{self.count:,}"


class Line(models.Model):
    """A line of the ship's ledger. An expense is negative."""

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="lines")
    transfer = models.OneToOneField(Transfer, models.CASCADE, related_name="ship_line")
    moment = models.FloatField()
    why = models.CharField(max_length=WHY_LIMIT)
    amount = models.BigIntegerField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.why


class Bill(models.Model):
    """Something owed until it is `paid`. One that fell due in a `passage` goes when that is
    undone. `payee` draws a salary."""

    class Sort(models.TextChoices):
        MORTGAGE = "mortgage"
        SALARIES = "salaries"
        LIFE_SUPPORT = "life-support", "Life support"
        MAINTENANCE = "maintenance"
        BERTHING = "berthing"
        COMMISSION = "commission", "Brokers’ commission"
        FINES = "fines"

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="bills")
    sort = models.CharField(max_length=20, choices=Sort)
    amount = models.PositiveBigIntegerField()
    payee = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    passage = models.ForeignKey(Passage, models.SET_NULL, null=True, related_name="bills")
    paid = models.ForeignKey(Transfer, models.SET_NULL, null=True, related_name="bills")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_sort_display()


class Wear(models.Model):
    """What skipped maintenance did to a ship's damage in one passage."""

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    passage = models.ForeignKey(Passage, models.CASCADE, related_name="wear")
    before = models.JSONField()
    after = models.JSONField()

    def __str__(self) -> str:
        return f"Wear on {self.ship}"


class Homecoming(models.Model):
    """What a fight cost a ship: its damage `before` and `after`, the tons of fuel lost, and the
    lots of cargo lost, each as the fields of a `Cargo`."""

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    before = models.JSONField()
    after = models.JSONField()
    fuel = models.PositiveIntegerField()
    unrefined = models.PositiveIntegerField()
    cargo = models.JSONField()

    def __str__(self) -> str:
        return f"Losses of {self.ship}"
