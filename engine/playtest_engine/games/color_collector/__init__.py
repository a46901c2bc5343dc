"""Color Collector: trade until you hold every loop of your goal color."""
