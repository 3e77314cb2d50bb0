"""The champions that ship with BoxCar."""
