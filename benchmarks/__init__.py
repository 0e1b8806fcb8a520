"""Speed and size measurements. Each script prints one JSON object."""
