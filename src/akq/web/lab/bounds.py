"""What one request may take, whether a server answers it or the reader's own browser."""

SECONDS = 30
REQUEST_BYTES = 256_000
BROWSER_MEGABYTES = 1000
TOO_LONG = f"The form is larger than the limit of {REQUEST_BYTES:,} bytes."
