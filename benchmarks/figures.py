from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    measure: str
    value: float
    target: float
    unit: str
    at_least: bool = False

    @property
    def met(self) -> bool:
        return self.value >= self.target if self.at_least else self.value <= self.target

    def record(self) -> dict[str, object]:
        figures = {"value": round(self.value, 2), "target": self.target, "met": self.met}
        return {"measure": self.measure, **figures, "unit": self.unit}

    def line(self) -> str:
        target = f"{'≥' if self.at_least else '≤'} {self.target:g}"
        verdict = "met" if self.met else "MISSED"
        return f"{self.measure:<62}{self.value:>9.2f} {self.unit:<9}{target:<8}{verdict}"
