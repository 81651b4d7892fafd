"""What the page asks for, under /api. A refusal is `{"error": "..."}`, in words fit to show."""
