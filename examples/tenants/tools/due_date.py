def due_date(opened: str, days: int) -> str:
    """Work out when a ticket is due.

    Args:
        opened: The day that the ticket was opened, as YYYY-MM-DD.
        days: The days that the contract allows.

    Returns:
        The day that it is due, as YYYY-MM-DD.
    """
    from datetime import date, timedelta

    return (date.fromisoformat(opened) + timedelta(days=days)).isoformat()
