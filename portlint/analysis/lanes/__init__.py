"""What each lane computes, and what that means for masks, shuffles and the wave width."""
