const freeShippingFrom = 5000;
const shipping = 495;

// Amounts are in cents.
export function total(items) {
  const goods = items.reduce((sum, item) => sum + item.price * item.quantity, 0);
  return goods === 0 || goods >= freeShippingFrom ? goods : goods + shipping;
}
