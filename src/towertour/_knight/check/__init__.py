"""Judge tours from elsewhere."""
