"""`play --record`: each game's video and final rulings, as benchmarks/films.py replays them."""
