"""Every number in the ruling. Positive weights favour the defense."""

from decimal import Decimal

# The size of an issue
SEVERITY = {1: Decimal(3), 2: Decimal(2), 3: Decimal(1), 4: Decimal(2), 5: Decimal(3)}
LOW_CONFIDENCE = Decimal("0.6")  # Anything below it is low.
GROUNDING = {Decimal("0.8"): Decimal(2), LOW_CONFIDENCE: Decimal(1), Decimal(0): Decimal("0.3")}  # From this mean.
UNANSWERED = Decimal("1.5")

# Further factors
THREE_CRITERIA_FULLY_MET = Decimal(2)
NO_CHECK_MET = Decimal(-2)
BALANCE_PER_CRITERION = Decimal("0.5")
BALANCE_AT_MOST = Decimal(2)
EACH_GRAVE_FAILING = Decimal("-1.5")
PROCEDURE_KEPT = Decimal("0.5")
PROCEDURE_BROKEN = Decimal("-0.5")
MANY_UNANSWERED = Decimal(-2)
MITIGATIONS_BACKED = Decimal(1)
MANY_REMEDIATIONS = Decimal(-1)
THREE_FIRM_CITATIONS = Decimal("1.5")
FIRM_CONFIDENCE = Decimal("0.7")  # Anything above it is firm.

# Calibration
MARGIN = Decimal(1)
BONUS_PER_FACTOR = Decimal("0.005")
BONUS_AT_MOST = Decimal("0.05")
CONFIDENCE_AT_MOST = Decimal("0.95")

# Sanity
NOTHING_FOUND = Decimal("0.7")
CLAIMS_CONTRADICTED = Decimal("0.8")
MOSTLY_LOW_CONFIDENCE = Decimal("0.85")
DEFENSE_LEADS_UNANSWERED = Decimal("0.75")
FEW_FACTORS = Decimal("0.8")
CONCLUSIVE_FROM = Decimal("0.40")
CONFIDENCE_AT_LEAST = Decimal("0.1")
