"""What becomes of findings once the rules have spoken: identity, suppression, baselines and fixes."""
