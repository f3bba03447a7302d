"""The desk: rosters, sign-up, check-in, prizes, exports and paper."""
