"""The Gymnasium environment: `gymnasium.make("boxcar.gym:BoxCar-v0")`. See docs/lab.md."""

try:
    import gymnasium
except ImportError as error:
    raise ImportError('the environment needs the gym extra: pip install ".[gym]"') from error

gymnasium.register("BoxCar-v0", "boxcar.gym.environment:BoxCarEnv")
