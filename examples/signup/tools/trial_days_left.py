def trial_days_left(signed_up: str) -> int:
    """Says how many days of the 14-day trial are left.

    Args:
        signed_up: The day of the sign-up, as YYYY-MM-DD.
    """
    from datetime import date

    return max(0, 14 - (date.today() - date.fromisoformat(signed_up)).days)
