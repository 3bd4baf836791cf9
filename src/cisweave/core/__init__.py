"""What every stage builds on: errors, options, intervals, statistics, graphs and the vector layer."""
